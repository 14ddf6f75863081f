"""The paper's files that cannot be bundled: fetched on request, checked by hash, and cached."""

import os
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from lingam_core.model.messages import InputError

ADDRESS = (
    "https://raw.githubusercontent.com/FinYang/tsdl/"
    "56e091544cb81e573ee6db20c6f9cd39c70e6243/data-raw/"
)
ADDRESS_VARIABLE, FOLDER_VARIABLE = "LINGAM_SERIES_URL", "LINGAM_SERIES_DIR"
WAIT_SECONDS = 3  # the files are a few kilobytes, so silence for this long means no connection


class NotDownloadedError(InputError):
    """A file is not on this computer, and was not or could not be fetched."""


class RemoteFile(NamedTuple):
    path: str  # below the address
    sha256: str

    @property
    def name(self) -> str:
        return self.path.rpartition("/")[2]

    @property
    def url(self) -> str:
        return f"{os.environ.get(ADDRESS_VARIABLE, ADDRESS).rstrip('/')}/{self.path}"

    def matches(self, content: bytes) -> bool:
        """Is this the file? A copy that passed through Windows may have other line endings."""
        return sha256(content.replace(b"\r\n", b"\n")).hexdigest() == self.sha256


def series_folder() -> Path:
    """Where the files are looked for and kept: the user's cache, or a folder named for them."""
    import pooch

    return Path(os.environ.get(FOLDER_VARIABLE) or pooch.os_cache("lingam-explorer")).expanduser()


def stored(file: RemoteFile, folder: str | Path | None = None) -> bytes | None:
    """The file's content, if the folder has a true copy."""
    with suppress(OSError):
        content = (Path(folder or series_folder()) / file.name).read_bytes()
        return content if file.matches(content) else None
    return None


def download(file: RemoteFile, folder: str | Path | None = None) -> bytes:
    """Fetch the file into the folder. Nothing is kept unless its hash is right."""
    import pooch
    import requests

    pooch.get_logger().setLevel("WARNING")  # it would otherwise announce each download
    folder = Path(folder or series_folder())
    downloader = pooch.HTTPDownloader(timeout=WAIT_SECONDS)
    try:
        saved = pooch.retrieve(file.url, file.sha256, file.name, folder, downloader=downloader)
        return Path(saved).read_bytes()
    except requests.HTTPError:
        why = "the server refused the request"
    except requests.RequestException:
        why = "there seems to be no connection"
    except OSError:
        why = f"the folder for it cannot be written to (set {FOLDER_VARIABLE} to another)"
    except ValueError:
        why = "what arrived is not the paper's file (its SHA-256 differs)"
    raise NotDownloadedError(
        f"{file.name} could not be downloaded: {why}. Get it from {file.url} on another computer, "
        f"then upload it, or put it in a folder named by {FOLDER_VARIABLE}."
    )
