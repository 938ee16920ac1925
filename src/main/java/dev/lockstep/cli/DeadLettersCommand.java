package dev.lockstep.cli;

import picocli.CommandLine.Command;

@Command(name = "dead-letters", hidden = true)
final class DeadLettersCommand {}
