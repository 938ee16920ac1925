package dev.lockstep.cli;

import picocli.CommandLine.Command;

@Command(name = "run", hidden = true)
final class RunCommand {}
