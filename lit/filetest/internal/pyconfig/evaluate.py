"""Evaluates lit's configs for package pyconfig: one request and one reply to a line, in JSON."""

from __future__ import annotations

import sys

del sys.path[0]  # The working folder must not hide the standard library.

import ast
import copy
import json
import os
import re
import shutil
import traceback
import types
from typing import Any, Iterable, NoReturn, TextIO


class Features(set):
    """Remembers the names that a config asks about."""

    asked: set[str] = set()

    def __contains__(self, name: object) -> bool:
        Features.asked.add(str(name))
        return super().__contains__(name)


class ShTest:
    """The one test format that the runner has."""

    def __init__(self, execute_external: bool = False, extra_substitutions: Iterable[Any] = (), preamble_commands: Iterable[str] = ()) -> None:
        if extra_substitutions or preamble_commands:
            raise NotImplementedError("the arguments of ShTest are not supported")


class Config(types.SimpleNamespace):
    @property
    def root(self) -> Config:
        return self if self.parent is None else self.parent.root

    def child(self) -> Config:
        values = {name: copy.copy(value) if isinstance(value, (list, set, dict)) else value for name, value in vars(self).items()}
        return Config(**{**values, "parent": self})


def new_config(request: dict[str, Any]) -> Config:
    return Config(
        parent=None, name="", test_format=ShTest(), unsupported=False, pipefail=True, limit_to_features=set(), standalone_tests=False,
        test_source_root=None, test_exec_root=None, parallelism_group=None, recursiveExpansionLimit=None, test_retry_attempts=None,
        environment={name: os.environ[name] for name in request["variables"] if name in os.environ},
        substitutions=[], required_features=[], unsupported_features=[], **request["attributes"],
    )


class LitConfig:
    maxIndividualTestTime = 0
    isWindows = os.name == "nt"
    debug = useValgrind = valgrindLeakCheck = False

    def __init__(self, params: dict[str, str]) -> None:
        self.params = params
        self.path: list[str] = []
        self.parallelism_groups: dict[str, int] = {}
        self.literals: set[str] = set()

    def note(self, message: str) -> None:
        print(message, file=sys.stderr)

    warning = dbg = note

    def fatal(self, message: str) -> NoReturn:
        raise RuntimeError(message)

    error = fatal

    def load_config(self, config: Config, path: str) -> Config:
        with open(path, "rb") as file:
            tree = ast.parse(file.read(), path)
        self.literals.update(node.value for node in ast.walk(tree) if isinstance(node, ast.Constant) and isinstance(node.value, str))
        exec(compile(tree, path, "exec"), {"config": config, "lit_config": self, "__file__": path, "os": os, "sys": sys, "lit": sys.modules["lit"]})
        return config


class LLVMConfig:
    """The parts of lit.llvm.llvm_config that need no build tree."""

    use_lit_shell = True

    def __init__(self, config: Config) -> None:
        self.config = config

    def with_environment(self, name: str, value: str | list[str], append_path: bool = False) -> None:
        parts = [value] if isinstance(value, str) else list(value)
        if append_path and self.config.environment.get(name):
            parts.append(self.config.environment[name])
        self.config.environment[name] = os.pathsep.join(parts)

    def with_system_environment(self, names: str | list[str], append_path: bool = False) -> None:
        for name in [names] if isinstance(names, str) else names:
            if os.environ.get(name):
                self.with_environment(name, os.environ[name], append_path)

    def use_default_substitutions(self) -> None:
        """The runner has `not` built in, and takes FileCheck from PATH."""


def provide_lit(config: Config) -> None:
    """Stands in for lit's modules, so that a config means the same whether or not lit is installed."""
    parts: dict[str, dict[str, Any]] = {
        "formats": {"ShTest": ShTest},
        "util": {"which": lambda command, paths=None: shutil.which(command, path=paths), "usable_core_count": os.cpu_count},
        "llvm": {"llvm_config": LLVMConfig(config)},
    }
    lit = sys.modules["lit"] = types.ModuleType("lit")
    for name, members in parts.items():
        module = sys.modules["lit." + name] = types.ModuleType("lit." + name)
        vars(module).update(members)
        setattr(lit, name, module)


def substitutions_of(config: Config) -> dict[str, str]:
    """The first definition of a name wins, as in lit. Names are regular expressions there, and plain text here."""
    table: dict[str, str] = {}
    for pattern, value in config.substitutions:
        name = re.sub(r"^\\b|\\b$", "", pattern)
        if re.search(r"[*?()\[\]|^$]|\\\w", re.sub(r"\\\W", "", name)):
            raise NotImplementedError(f"the substitution {pattern!r} is a regular expression")
        table.setdefault(re.sub(r"\\(\W)", r"\1", name), str(value))
    return table


def check_supported(config: Config, path: str) -> None:
    if type(config.test_format) is not ShTest:
        raise NotImplementedError("the only test_format is lit.formats.ShTest")
    if not config.pipefail or config.limit_to_features or config.standalone_tests:
        raise NotImplementedError("pipefail, limit_to_features and standalone_tests cannot be changed")
    source, folder = config.test_source_root, os.path.dirname(path)
    if config.parent is None and source and os.path.realpath(source) != os.path.realpath(folder):
        raise NotImplementedError(f"its tests are in another folder, {source}")


def evaluate(request: dict[str, Any], parent: Config | None) -> tuple[Config, dict[str, Any]]:
    config = parent.child() if parent else new_config(request)
    config.suffixes, config.excludes = list(request["suffixes"]), list(request["excludes"])
    config.available_features, Features.asked = Features(request["features"]), set()
    # A name that the runner defines stands for itself, so that a config can add to it.
    defined = substitutions_of(config)
    config.substitutions += [(name, name) for name in request["names"] if name not in defined]
    before = config.child()
    lit_config = LitConfig(request["params"])
    provide_lit(config)
    lit_config.load_config(config, request["path"])
    check_supported(config, request["path"])

    def changes(old: dict[str, str], new: dict[str, str]) -> dict[str, str]:
        return {name: str(value) for name, value in new.items() if old.get(name) != value}

    return config, {
        "name": config.name, "suffixes": sorted(config.suffixes), "excludes": sorted(config.excludes), "isUnsupported": bool(config.unsupported),
        "features": sorted(config.available_features), "asked": sorted(Features.asked),
        "literals": sorted(text for text in lit_config.literals if re.fullmatch(r"[-+=.\w]+", text, re.ASCII)),
        "requires": list(config.required_features), "unsupported": list(config.unsupported_features),
        "substitutions": changes(substitutions_of(before), substitutions_of(config)),
        "environment": changes(before.environment, config.environment),
    }


def describe(error: BaseException, path: str) -> str:
    lines = [frame.lineno for frame in traceback.extract_tb(error.__traceback__) if frame.filename == path]
    line = lines[-1] if lines else getattr(error, "lineno", None)
    return f"{path}{f':{line}' if line else ''}: {type(error).__name__}: {error}"


def serve(requests: TextIO, replies: TextIO) -> None:
    """A request is a chain of configs, the outermost first. Each config runs once."""
    known: dict[str, tuple[Config, dict[str, Any]]] = {}
    for line in requests:
        config = None
        try:
            for request in json.loads(line):
                path = request["path"]
                if path not in known:
                    known[path] = evaluate(request, config)
                config, reply = known[path]
            text = json.dumps(reply)
        except BaseException as error:  # A config may call sys.exit.
            text = json.dumps({"error": describe(error, path)})
        print(text, file=replies, flush=True)


def main() -> None:
    requests, replies = os.fdopen(os.dup(0), encoding="utf-8"), os.fdopen(os.dup(1), "w", encoding="utf-8")
    # A config and its children can then neither read requests nor write replies.
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    serve(requests, replies)


main()
