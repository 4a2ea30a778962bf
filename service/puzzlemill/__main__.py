from puzzlemill.cli.main import main

main()
