"""The three interfaces as one application."""

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import HTMLResponse
from starlette.exceptions import HTTPException
from starlette.types import ASGIApp

from ..about import __version__
from ..errors import CscerrError
from ..types import Language
from . import json_api
from .access import Access, Gate
from .admission import Admission
from .checker import Checker
from .languagetool import routes as languagetool
from .page import routes as page
from .reference import reference_page
from .replies import failure


def create_app(checker: Checker, access: Access, lang: Language | None = None) -> ASGIApp:
    """With a `lang`, the page and the messages are in it, whatever the browser or the text."""
    app = FastAPI(
        title="spacy-cscerr",
        version=__version__,
        description="Finds errors in Chinese text. If the server has a token, send it as "
        "Authorization: Bearer TOKEN, or start the path with /t/TOKEN.",
        docs_url=None,  # FastAPI's own pages load their scripts from elsewhere
        redoc_url=None,
        telemetry={"tracing": False, "metrics": False, "logs": False, "auto_configure": False},
    )
    app.include_router(json_api.routes(checker))
    app.include_router(languagetool.routes(checker, lang), include_in_schema=False)
    app.include_router(page.routes(checker, lang), include_in_schema=False)
    app.mount("/static", page.static_files())

    @app.get("/docs", include_in_schema=False)
    def docs() -> Response:
        return HTMLResponse(reference_page(app.openapi()))

    @app.exception_handler(HTTPException)
    async def refused(request: Request, error: HTTPException) -> Response:
        return failure(request.scope, error.status_code, error.detail)

    @app.exception_handler(CscerrError)
    async def unusable(request: Request, error: CscerrError) -> Response:
        return failure(request.scope, 400, str(error))

    @app.exception_handler(RequestValidationError)
    async def invalid(request: Request, error: RequestValidationError) -> Response:
        first, *_ = error.errors()
        message = f"{'.'.join(map(str, first['loc']))}: {first['msg']}"
        if isinstance(error.body, bytes):
            message = "Send JSON, with Content-Type: application/json."
        return failure(request.scope, 422, message)

    return Gate(Admission(app), access)
