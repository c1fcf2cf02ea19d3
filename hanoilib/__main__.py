"""`python -m hanoilib` is the same as `hanoi-course`."""

from hanoilib._launcher.course import main

if __name__ == "__main__":
    main()
