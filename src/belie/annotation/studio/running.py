"""Run a private Label Studio, and find it again from another command."""

import json
import os
import secrets
import socket
import subprocess
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path

from filelock import FileLock, Timeout
from platformdirs import user_data_path

from belie.annotation.studio.client import Client, Json, StudioError
from belie.annotation.studio.installing import installed_python
from belie.core.files import atomic_path
from belie.core.progress import progress

_FORMAT_VERSION = 1
_HOST, _USUAL_PORT = "127.0.0.1", 8080
_START_SECONDS = 900
# Label Studio obeys many plain names, such as HOST and DEBUG, so it inherits only these.
_INHERITED = ("PATH", "LANG", "LC_ALL", "TZ", "TMPDIR", "TEMP", "SYSTEMROOT", "LD_LIBRARY_PATH")
_SETTINGS = {
    "COLLECT_ANALYTICS": "false",
    "SENTRY_DSN": "",
    "FRONTEND_SENTRY_DSN": "",
    "LATEST_VERSION_CHECK": "false",
    "DISABLE_SIGNUP_WITHOUT_LINK": "true",
    "CORS_ALLOW_ALL_ORIGINS": "false",
    "ALLOWED_HOSTS": f"{_HOST},localhost",
}


@dataclass(frozen=True, slots=True)
class Studio:
    """A running server."""

    url: str
    email: str
    password: str = field(repr=False)
    token: str = field(repr=False)
    invitation: str = field(repr=False)  # the only way to sign up
    process: subprocess.Popen[bytes] = field(repr=False)

    def wait(self) -> None:
        """Block until the user interrupts. A server that ends by itself is an error."""
        self.process.wait()
        raise StudioError(f"Label Studio stopped. Its data is kept; {home() / 'server.log'} may say why.")


def home() -> Path:
    """The folder with the server's data, its login and the corpora as they were pushed."""
    folder = Path(os.environ.get("BELIE_ANNOTATION") or user_data_path("belie") / "annotation").absolute()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise StudioError(f"{folder}: {error.strerror}. Set BELIE_ANNOTATION to another folder.") from error
    return folder


@contextmanager
def start(*, port: int | None = None) -> Iterator[Studio]:
    """Run Label Studio on loopback until the block ends. The port is the last one used, or 8080."""
    with ExitStack() as stack:
        if _is_running():
            raise StudioError(f"Label Studio is running already, at {_login()['url']}. Stop that one first.")
        stack.enter_context(FileLock(home() / "server.lock"))
        login = _saved_login(port)
        process = stack.enter_context(_launch(login))
        stack.callback(process.terminate)
        with progress("Starting Label Studio"):
            invitation = _wait_for_invitation(process, login)
        yield Studio(login["url"], login["email"], login["password"], login["token"], invitation, process)


def connect(*, url: str | None = None, token: str | None = None) -> Client:
    """A team's own server if one is named, here or in the environment, or else the one that `start` runs."""
    if url := url or os.environ.get("LABEL_STUDIO_URL"):
        if not (token := token or os.environ.get("LABEL_STUDIO_API_KEY")):
            raise StudioError("A team's server needs a token. Put yours into LABEL_STUDIO_API_KEY.")
        return Client(url, token)
    if not _is_running():
        raise StudioError(
            "Label Studio is not running. Run belie annotate start in another terminal, or name a team's "
            "server in LABEL_STUDIO_URL and its token in LABEL_STUDIO_API_KEY."
        )
    login = _login()
    return Client(login["url"], token or login["token"])


def _is_running() -> bool:
    with suppress(Timeout), FileLock(home() / "server.lock", blocking=False):
        return False
    return True


def _login() -> Json:
    path = home() / "server.json"
    with suppress(OSError, ValueError):
        login = json.loads(path.read_bytes())
        if isinstance(login, dict) and login.get("format_version") == _FORMAT_VERSION:
            return login
    raise StudioError(
        f"{path}: this belie cannot read it. Restore it, or set BELIE_ANNOTATION to a new folder."
    )


def _saved_login(port: int | None) -> Json:
    """Label Studio takes the password and the token on its first start only, so they are saved before."""
    path = home() / "server.json"
    login: Json = {
        "format_version": _FORMAT_VERSION,
        "email": "owner@localhost",
        "password": secrets.token_urlsafe(15),
        "token": secrets.token_hex(20),
        "port": _USUAL_PORT,
    } | (_login() if path.exists() else {})
    login["port"] = _free_port(login["port"] if port is None else port)
    login["url"] = f"http://{_HOST}:{login['port']}"
    with atomic_path(path) as scratch:
        scratch.chmod(0o600)
        scratch.write_text(json.dumps(login, indent=2))
    return login


def _free_port(port: int) -> int:
    """Left to itself, Label Studio would move to the next port without a word. 0 takes any."""
    try:
        with socket.create_server((_HOST, port)) as probe:
            return int(probe.getsockname()[1])
    except (OSError, OverflowError) as error:
        raise StudioError(f"Port {port} is in use or not allowed. Choose another with --port.") from error


def _launch(login: Json) -> subprocess.Popen[bytes]:
    data = home() / "label-studio"
    data.mkdir(mode=0o700, exist_ok=True)
    own = {"USERNAME": login["email"], "PASSWORD": login["password"], "USER_TOKEN": login["token"]}
    settings = _SETTINGS | own | {"BASE_DATA_DIR": str(data)}
    environment = {name: os.environ[name] for name in _INHERITED if name in os.environ}
    environment |= {f"LABEL_STUDIO_{name}": value for name, value in settings.items()}
    command = [str(installed_python()), "-I", "-u", str(Path(__file__).with_name("confined.py")), "start"]
    command += ["--no-browser", "--enable-legacy-api-token", f"--internal-host={_HOST}"]
    log = home() / "server.log"
    log.touch(mode=0o600)
    with log.open("wb") as output:
        return subprocess.Popen(
            [*command, f"--port={login['port']}"],
            cwd=data,
            env=environment | {"HOME": str(data)},
            stdin=subprocess.PIPE,
            stdout=output,
            stderr=output,
            start_new_session=True,  # Ctrl+C reaches belie alone, which then stops the server
        )


def _wait_for_invitation(process: subprocess.Popen[bytes], login: Json) -> str:
    deadline = time.monotonic() + _START_SECONDS
    while process.poll() is None and time.monotonic() < deadline:
        try:
            socket.create_connection((_HOST, login["port"]), timeout=5).close()
        except OSError:
            time.sleep(0.2)
            continue
        with Client(login["url"], login["token"]) as client:
            return client.invitation()
    raise StudioError(f"Label Studio did not start. {home() / 'server.log'} says why.")
