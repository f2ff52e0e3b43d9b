from chesslab.cli.commands import main

main(prog_name="chesslab")
