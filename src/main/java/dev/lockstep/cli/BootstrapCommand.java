package dev.lockstep.cli;

import picocli.CommandLine.Command;

@Command(name = "bootstrap", hidden = true)
final class BootstrapCommand {}
