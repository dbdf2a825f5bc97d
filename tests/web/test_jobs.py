"""Heavy work runs in other processes, within limits, and stops when it is no longer wanted."""

import os
import time

import pytest
from starlette.exceptions import HTTPException

from passado.web.house import House
from passado.web.jobs import MOST_UNFINISHED, Jobs
from support import web_tasks as tasks


@pytest.fixture(scope="module")
def jobs():
    jobs = Jobs(House())
    yield jobs
    jobs.close()


def finished(job):
    job.finished.result(60)
    return job.to_json()


def under_way(job):
    while job.stage != "counting" and not job.finished.done():
        time.sleep(0.01)
    return job


def process(jobs):
    return finished(jobs.start(tasks.describe_process, None))["result"]


def test_a_task_runs_in_another_process_at_low_priority(jobs):
    worker = process(jobs)
    assert worker["pid"] != os.getpid()
    assert os.name == "nt" or worker["nice"] > os.nice(0) or worker["nice"] == 19


def test_a_cancelled_task_stops_and_its_process_is_kept(jobs):
    before = process(jobs)
    job = under_way(jobs.start(tasks.report_for_ever, None))
    assert (job.status, job.done) == ("running", 0.25)
    job.cancel()
    assert finished(job)["status"] == "cancelled"
    assert process(jobs) == before


def test_a_task_that_will_not_stop_loses_its_process(jobs):
    before = process(jobs)
    job = under_way(jobs.start(tasks.go_silent, None))
    job.cancel()
    assert finished(job)["status"] == "cancelled"
    assert process(jobs)["pid"] != before["pid"]


def test_a_bug_is_logged_and_kept_out_of_the_answer(jobs, caplog):
    assert "detail for" not in finished(jobs.start(tasks.have_a_bug, None))["error"]
    assert "a detail for the terminal" in caplog.text


def test_a_process_that_dies_fails_its_job_alone(jobs):
    assert "stopped short" in finished(jobs.start(tasks.die, None))["error"]
    assert process(jobs)["pid"]


def test_the_queue_has_a_limit(jobs):
    queued = [jobs.start(tasks.report_for_ever, None) for _ in range(MOST_UNFINISHED)]
    with pytest.raises(HTTPException) as refused:
        jobs.start(tasks.report_for_ever, None)
    jobs.cancel_all()
    assert refused.value.status_code == 429
    assert {finished(job)["status"] for job in queued} == {"cancelled"}


def test_a_task_is_stopped_at_the_time_limit():
    jobs = Jobs(House(), most_seconds=0.2)
    assert "limit of 0.2 seconds" in finished(jobs.start(tasks.report_for_ever, None))["error"]
    jobs.close()


def test_a_provisional_answer_is_given_while_the_task_runs_and_is_kept_if_it_is_stopped(jobs):
    job = under_way(jobs.start(tasks.guess_for_ever, None))
    assert job.to_json()["provisional"] == {"win": 0.5}
    job.cancel()
    assert finished(job)["status"] == "cancelled"
    assert job.to_json()["provisional"] == {"win": 0.5}
