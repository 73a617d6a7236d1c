from weasyprint.matrix import Matrix
from weasyprint.pdf import fonts

from sheetgen.render.weasy.patches import drawing  # noqa: F401


def test_matrices_multiply_in_order():
    scaled, moved = Matrix(a=2, d=3), Matrix(e=5, f=7)
    assert (scaled @ moved).transform_point(1, 1) == [7, 10]
    assert (moved @ scaled).transform_point(1, 1) == [12, 24]


def test_arrays_of_any_length_are_of_one_type():
    short, long = fonts.ffi.new("int[2]", [1, 2]), fonts.ffi.new("int[3]", [1, 2, 3])
    assert fonts.ffi.typeof(short) is fonts.ffi.typeof(long) and list(long) == [1, 2, 3]
    assert len(fonts.ffi.new("int[100]")) == 100
