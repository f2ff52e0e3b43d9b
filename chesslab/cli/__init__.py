"""The chesslab command."""
