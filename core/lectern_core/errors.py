class LecternError(Exception):
    """Something that a user or an operator can mend."""

    def __init__(self, name: str, cause: str, remedy: str) -> None:
        super().__init__(name, cause, remedy)
        self.name, self.cause, self.remedy = name, cause, remedy

    def __str__(self) -> str:
        return sentence(self.name, self.cause, self.remedy)


class InputError(LecternError):
    """A file or an option that cannot be used."""


class NotFoundError(LecternError):
    """No such course, lecture, topic or term, or none that the caller may see."""


class TooLargeError(InputError):
    """Past a stated limit of size."""


class ConflictError(LecternError):
    """Someone else changed the same thing first."""


class SignInError(LecternError):
    """No credential, or one that is not valid."""


class ForbiddenError(LecternError):
    """The caller's role does not allow this."""


class BusyError(LecternError):
    """Past a stated limit of rate."""


class UnavailableError(LecternError):
    """A model, a server or a folder that cannot be had."""


class OutageError(UnavailableError):
    """A server that should soon answer again."""


def sentence(name: str, cause: str, remedy: str) -> str:
    return f"{name}: {cause}. {remedy}." if remedy else f"{name}: {cause}."


def require_choice(given: str, kind: str, choices: tuple[str, ...]) -> None:
    if given not in choices:
        raise InputError(given, f"there is no such {kind}", f"Choose one of {', '.join(choices)}")
