"""Tests of the packed file, installed outside the checkout. `make test-npm` runs them."""

import shutil
import subprocess
from pathlib import Path

import pytest
from twins import Node

import cardrules
from profiles import load_profile

load_profile()

HERE = Path(__file__).parent
ROOT = HERE.parents[2]


class Project:
    """A user's project, with the package installed."""

    def __init__(self, folder):
        self.folder = folder
        self.package = folder / "node_modules" / "cardrules"

    def run(self, *command):
        result = subprocess.run(command, cwd=self.folder, capture_output=True, encoding="utf-8")
        assert result.returncode == 0, result.stdout + result.stderr
        return result.stdout

    def write(self, name, text):
        (self.folder / name).write_text(text, "utf-8")
        return name


@pytest.fixture(scope="session")
def project(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("project"))
    shutil.copytree(HERE / "project", project.folder, dirs_exist_ok=True)
    project.write("package.json", '{"type": "module"}')
    packed = ROOT / "dist" / f"cardrules-{cardrules.__version__}.tgz"
    project.run("npm", "install", "--offline", "--no-audit", "--no-fund", packed)
    return project


@pytest.fixture(scope="session")
def node(project):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "encoding": "utf-8"}
    with subprocess.Popen(["node", "remote.js"], cwd=project.folder, **pipes) as process:
        yield Node(process)
