#!/usr/bin/env python
from yolonews.cli import main

if __name__ == "__main__":
    main()
