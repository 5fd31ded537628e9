from docinspect.cli import main

main()
