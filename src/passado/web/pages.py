"""The pages. Each is a frame that its script fills from the API."""

from fastapi import APIRouter, Response

from passado.web.layout import page

router = APIRouter()


@router.get("/")
def home() -> Response:
    return page("home.html")
