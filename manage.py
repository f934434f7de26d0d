#!/usr/bin/env python
from spider_site.cli import main

if __name__ == "__main__":
    main()
