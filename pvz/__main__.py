from pvz.game.cli import main

main()
