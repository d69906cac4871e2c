"""The options and input that are passed to `Scene.open`."""

import random
from argparse import Namespace
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path

from termgrid.base import InputError
from termgrid.files.source import (
    STDIN,
    InputFiles,
    Sample,
    Source,
    errors_named,
    read_source,
    stdin_is_redirected,
)
from termgrid.scene.report import Report


class Launch:
    """What a scene is opened with: the parsed command-line options, and access to its input file.

    It also collects `notes`, which are messages for the user who ran the command.
    """

    def __init__(self, options: Namespace, samples: Sequence[Sample], animated: bool) -> None:
        self.options = options
        self.animated = animated  # frames will be drawn, on a terminal or into a recording
        self.is_preview = False  # for the menu, in a small window with no keys
        # These three are `--at`, `--paused` and `--frames`, which the scene may override.
        self.start_at: int | str = options.at
        self.starts_paused: bool = options.paused
        self.frames_to_play: int | None = options.frames
        self.notes: list[str] = []
        self.hints: list[str] = []  # notes shown in the player if there is one, or else on stderr
        self.folder = Path()  # of the input, once that has been read
        self.screen_size: tuple[int, int] | None = None  # if the pictures are a terminal's screens
        self.result_so_far: Callable[[], Report] | None = None  # to print after Ctrl-C or a signal
        self.input_files = InputFiles(_words_in(options))
        self.cleanup = ExitStack()  # closed when the command ends, however it ends
        self._samples = samples

    @contextmanager
    def input(self, stdin_is_taken: bool = False) -> Iterator[Source]:
        """Read the scene's input file and yield it, as a context manager.

        Any `InputError` raised in the block gets the file's name. `stdin_is_taken` says that
        another input is reading stdin.
        """
        source = read_source(self.input_name(stdin_is_taken), self._samples)
        bundled = [s.path for s in self._samples if source.name in (s.name, s.path.name)]
        is_bundled = bundled and not Path(source.name).is_file()
        self.folder = (bundled[0] if is_bundled else Path(source.name)).parent
        with errors_named(source.name):
            if not source.text or source.text.isspace():
                advice = f", or try {self._samples[0].name!r} as INPUT" if self._samples else ""
                raise InputError(f"is empty; give a file with something in it{advice}")
            yield source

    def seed(self) -> int:
        """Return `--seed`, or else a random seed, with a note so the user can repeat the run."""
        seed: int | None = self.options.seed
        if seed is None:
            seed = random.randrange(10**6)
            self.note_seed(seed)
        return seed

    def note_seed(self, seed: int | str) -> None:
        """Add a note that tells the user which random seed was chosen."""
        self.notes.append(f"--seed {seed} gives this again")

    def hint(self, text: str) -> None:
        """Queue a tip for the user, shown in the player or else on stderr. Ignore an empty one."""
        if text:
            self.hints.append(text)

    def input_name(self, stdin_is_taken: bool = False) -> str:
        """Return the name of the input to read, which is INPUT if the user gave one.

        The default is stdin if it is redirected, and otherwise the scene's first bundled file. A
        scene with no bundled files always defaults to stdin. `stdin_is_taken` says that another
        input reads stdin, so a bundled file is preferred and `-` is an error.
        """
        name: str | None = self.options.input
        if name == STDIN and stdin_is_taken:
            raise InputError("stdin cannot be two inputs at once; put one of them in a file")
        if name is not None:
            return name
        if not self._samples or (stdin_is_redirected() and not stdin_is_taken):
            return STDIN
        self.hint(f"no input given, so this is the bundled {self._samples[0].name!r}")
        return str(self._samples[0].path)


def _words_in(options: Namespace) -> Iterator[str]:
    """Yield every string among the parsed options' values, as the possible input file names.

    Output files are left out, since their options are parsed to `Path`s.
    """
    for value in vars(options).values():
        words = value if isinstance(value, list) else [value]
        yield from (word for word in words if isinstance(word, str))
