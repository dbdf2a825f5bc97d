"""Playtests: a study's cells, worked out exactly, and the findings that follow from them."""

from passado.analysis.playtest.results import Playtest
from passado.analysis.playtest.session import playtest
from passado.analysis.playtest.study import studies

__all__ = ["Playtest", "playtest", "studies"]
