from sememe.cli.main import main

main()
