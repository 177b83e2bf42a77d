from emubrowser.cli import main

main()
