import click

build, sheet, cards, screen, booklet = (click.Command(n) for n in "abcde")
