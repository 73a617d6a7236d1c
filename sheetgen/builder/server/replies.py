"""What the server sends back."""

import json
from http import HTTPStatus
from typing import NamedTuple


class Reply(NamedTuple):
    body: bytes
    suffix: str = ""  # of a file of its kind; with none it is plain text
    status: HTTPStatus = HTTPStatus.OK
    location: str = ""


def redirect(address: str) -> Reply:
    return Reply(b"", status=HTTPStatus.SEE_OTHER, location=address)


def as_json(value: object) -> Reply:
    return Reply(json.dumps(value).encode(), ".json")
