"""The reviewer's tools that do not run the code: the linter and the documentation search."""
