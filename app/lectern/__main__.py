from lectern.cli.main import main

main()
