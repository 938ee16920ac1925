package dev.lockstep.cli;

import picocli.CommandLine.Command;

@Command(name = "init", hidden = true)
final class InitCommand {}
