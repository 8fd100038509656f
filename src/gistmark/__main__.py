from gistmark.cli import main

main()
