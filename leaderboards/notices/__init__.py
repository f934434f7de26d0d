"""Takes notices to those who asked: by Web Push, by mail, and to a group's own chat."""
