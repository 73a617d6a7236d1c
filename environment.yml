# sheetgen with its own Python and Pango, for Windows, macOS and Linux. See the README.
name: sheetgen
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python >=3.12,<3.15 # 3.15 works too, but has no reader for HEIC pictures
  - pango
  - pip
  - pip:
      - .
