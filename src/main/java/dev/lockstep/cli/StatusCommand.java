package dev.lockstep.cli;

import picocli.CommandLine.Command;

@Command(name = "status", hidden = true)
final class StatusCommand {}
