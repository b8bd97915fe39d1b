from footy.cli.main import main

main()
