from untold_server.cli import main

main()
