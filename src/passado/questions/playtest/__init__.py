"""Playtests: a study's questions, a hunt for the strongest builds, the problems found, and their fixes."""

from passado.questions.playtest.results import Playtest
from passado.questions.playtest.session import playtest
from passado.questions.playtest.study import studies

__all__ = ["Playtest", "playtest", "studies"]
