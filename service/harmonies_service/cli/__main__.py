from harmonies_service.cli import main

main(prog_name="harmonies")
