"""Teaches nbgrader to hand out and mark Prunelab's masters. Other notebooks are treated as before.

Each step is left to "prunelab nbgrader STEP MASTER". That takes a notebook and returns one, or nothing if MASTER has no exercise.
"""

import os
import subprocess
from typing import Any

import nbformat
from jupyter_client.kernelspec import NoSuchKernel, get_kernel_spec
from nbformat import NotebookNode
from nbgrader.converters import Autograde, GenerateAssignment
from nbgrader.preprocessors import ClearSolutions, Execute, NbGraderPreprocessor
from traitlets.config import Config

Resources = dict[str, Any]


def registered_course() -> str | None:
    """Returns the folder whose packages the kernel gives to a notebook that is in no course folder."""
    try:
        folder = str(get_kernel_spec("prunelab").env["PRUNELAB_COURSE"]).replace("$$", "$")
    except NoSuchKernel:
        return None
    return folder if os.path.isdir(folder) else None


class Step(NbGraderPreprocessor):
    """Replaces a notebook of ours with what prunelab makes of it."""

    step = ""

    def preprocess(self, nb: NotebookNode, resources: Resources) -> tuple[NotebookNode, Resources]:
        course, names = self.parent.parent.coursedir, resources["nbgrader"]
        folder = course.format_path(course.source_directory, ".", names["assignment"])
        master = os.path.abspath(os.path.join(folder, names["notebook"] + ".ipynb"))
        if not os.path.exists(master):
            return self.otherwise(nb, resources)
        seconds = Execute(config=self.config).timeout
        limit = f"{seconds}s" if seconds and seconds > 0 else "24h"
        command = [*self.config.Prunelab.command, "--timeout", limit, "--", self.step, master]
        text = nbformat.v4.writes(nb).encode()
        done = subprocess.run(command, input=text, cwd=registered_course(), capture_output=True, check=False)
        if done.returncode != 0:
            raise RuntimeError(done.stderr.decode())
        if not done.stdout:
            return self.otherwise(nb, resources)
        return nbformat.reads(done.stdout.decode(), as_version=4), resources

    def otherwise(self, nb: NotebookNode, resources: Resources) -> tuple[NotebookNode, Resources]:
        """Is the step for a notebook that is not ours."""
        return nb, resources


class Sheet(Step):
    """Gives the gradebook one grade cell for each exercise."""

    step = "sheet"


class Handout(Step):
    """Releases the students' copy."""

    step = "handout"


class Prepare(Step):
    """Adds the grade cells to a submission."""

    step = "prepare"


class Judge(Step):
    """Marks the submission in place of running it, and leaves an error in each grade cell that is not right."""

    step = "judge"

    def otherwise(self, nb: NotebookNode, resources: Resources) -> tuple[NotebookNode, Resources]:
        return Execute(parent=self.parent).preprocess(nb, resources)  # type: ignore[no-any-return]


def configure(c: Config, command: list[str]) -> None:
    def setting(owner: Any, name: str) -> Any:
        """Returns the lecturer's own list or dictionary, if she has set one, or else nbgrader's."""
        own = c[owner.__name__].get(name)
        return own if isinstance(own, list | dict) else owner.class_traits()[name].default()

    c.Prunelab.command = command
    c.ClearSolutions.code_stub = {"go": "// YOUR CODE HERE", **setting(ClearSolutions, "code_stub")}
    c.GenerateAssignment.preprocessors = [Sheet, *setting(GenerateAssignment, "preprocessors"), Handout]
    c.Autograde.sanitize_preprocessors = [Prepare, *setting(Autograde, "sanitize_preprocessors")]
    steps = setting(Autograde, "autograde_preprocessors")
    steps = [Judge if step in (Execute, "nbgrader.preprocessors.Execute") else step for step in steps]
    if Judge not in steps:  # no check would run, and everyone would get full marks
        raise ValueError("Prunelab needs nbgrader's own Execute among Autograde.autograde_preprocessors")
    c.Autograde.autograde_preprocessors = steps
