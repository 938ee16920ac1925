package dev.lockstep.cli;

import picocli.CommandLine.Command;

@Command(
        name = "dead-letters",
        description = "Shows, or tries again, the input that was not applied.",
        footer = {"", "Example:", "  lockstep dead-letters list pipeline.yaml"},
        subcommands = {ListLettersCommand.class, ReplayLettersCommand.class})
final class DeadLettersCommand {}
