"""The page's own requests. They change with it, and are no public API."""

import asyncio
import mimetypes
import secrets
from collections.abc import AsyncIterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from urllib.parse import quote

from fastapi import APIRouter, Request, Response, UploadFile
from fastapi.responses import FileResponse, StreamingResponse
from fastapi.staticfiles import StaticFiles
from pydantic import TypeAdapter, ValidationError
from starlette.exceptions import HTTPException

from ...errors import InputError, ModelError
from ...types import Language, ProfileSetting
from ..admission import log_without_text
from ..checker import Checker, Job, Options
from ..limits import MAX_FILE_BYTES
from ..replies import Json, json_bytes
from .downloads import Kind, Review, make_download
from .uploads import Refusal, Upload

STATIC = Path(__file__).parent / "static"
PROGRESS_INTERVAL = 0.4  # seconds
_REVIEWS = TypeAdapter(list[Review])


def static_files() -> StaticFiles:
    # Windows' registry may call these plain text, which browsers refuse to use.
    for suffix, kind in {".js": "text/javascript", ".css": "text/css"}.items():
        mimetypes.add_type(kind, suffix)
    return StaticFiles(directory=STATIC)


def _read(data: bytes, name: str | None) -> Upload:
    if name is None:
        return Upload.typed(data)
    with TemporaryDirectory() as folder:
        return Upload.of_file(data, name, Path(folder))


def _result(upload: Upload, is_file: bool) -> dict[str, Any]:
    result = {"findings": list(upload.findings()), "notices": upload.notices()}
    return {"result": result | {"text": upload.text if is_file else None}}


async def _messages(
    checker: Checker, data: bytes, name: str | None, options: Options
) -> AsyncIterator[dict[str, Any]]:
    """Progress, and then a result or a problem."""
    try:
        upload = await asyncio.to_thread(_read, data, name)
        job = Job([upload], upload.n_to_check)
        task = asyncio.create_task(checker.check(job, options))
        try:
            while not (await asyncio.wait([task], timeout=PROGRESS_INTERVAL))[0]:
                yield {"progress": "preparing" if job.is_preparing else max(0.01, job.progress)}
        finally:
            task.cancel()
        task.result()
        yield await asyncio.to_thread(_result, upload, name is not None)
    except Refusal as refusal:
        yield {"problem": refusal.code, "detail": str(refusal)}
    except HTTPException as error:
        yield {"problem": "tooLarge", "detail": error.detail}
    except ModelError as error:
        from ...verifiers.store import FOLDER_ADVICE

        yield {"problem": "noModel", "detail": str(error).removesuffix(FOLDER_ADVICE).strip()}
    except Exception as error:  # the reply has begun, so no status can say it
        log_without_text(error)
        yield {"problem": "failed"}


def routes(checker: Checker, own_lang: Language | None) -> APIRouter:
    router = APIRouter()
    run = secrets.token_hex(8)  # after a restart, perhaps with other options, the page checks again

    @router.get("/")
    async def index() -> Response:
        return FileResponse(STATIC / "index.html")

    @router.get("/page/settings")
    async def settings() -> Json:
        return Json(
            {
                "profile": checker.defaults.profile or "auto",
                "thorough": bool(checker.defaults.verifier),
                "lang": own_lang,
                "run": run,
                "maxFileBytes": MAX_FILE_BYTES,
            }
        )

    @router.post("/page/check")
    async def check(
        request: Request,
        profile: ProfileSetting | None = None,
        thorough: bool | None = None,
        lang: Language | None = None,
        name: str | None = None,
    ) -> Response:
        """The body is a file called `name`, or else typed text."""
        options = Options(profile=profile, thorough=thorough, lang=lang)
        messages = _messages(checker, await request.body(), name, options)
        lines = (json_bytes(message) + b"\n" async for message in messages)
        return StreamingResponse(lines, media_type="application/x-ndjson")

    @router.post("/page/download/{kind}")
    def download(
        kind: Kind,
        files: list[UploadFile],
        reviews: UploadFile,
        lang: Language = "en",
        hide_answers: bool = False,
    ) -> Response:
        try:
            parsed = _REVIEWS.validate_json(reviews.file.read())
        except ValidationError as error:
            raise InputError(f"The review can't be read: {error.errors()[0]['msg']}") from error
        name, data = make_download(kind, [own.file for own in files], parsed, lang, hide_answers)
        headers = {"Content-Disposition": f"attachment; filename*=UTF-8''{quote(name)}"}
        return Response(data, headers=headers, media_type="application/octet-stream")

    return router
