"""The Lab and Fighters pages, and the report of a study run from the lab."""

from fastapi import APIRouter, Response
from starlette.exceptions import HTTPException
from starlette.responses import HTMLResponse

from passado.web.layout import page
from passado.web.site import TheSite

router = APIRouter()

_SANDBOX = (
    "sandbox allow-scripts allow-downloads; default-src 'none'; script-src 'unsafe-inline' 'unsafe-eval'; "
    "style-src 'unsafe-inline'; img-src blob: data:; base-uri 'none'; form-action 'none'; "
    "frame-ancestors 'none'"
)
"""A report's charts need inline scripts, so it runs as a site of its own that can reach nothing."""


@router.get("/lab")
def lab() -> Response:
    return page("lab.html", section="Lab")


@router.get("/fighters")
def fighters() -> Response:
    return page("fighters.html", section="Fighters")


@router.get("/lab/reports/{job_id}")
def report(job_id: str, site: TheSite) -> Response:
    if not (html := (site.jobs.find(job_id).result or {}).get("html")):
        raise HTTPException(404, "that job has no report; run the study again")
    return HTMLResponse(html.encode(errors="replace"), headers={"Content-Security-Policy": _SANDBOX})
