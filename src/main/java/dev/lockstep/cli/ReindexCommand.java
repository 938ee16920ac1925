package dev.lockstep.cli;

import picocli.CommandLine.Command;

@Command(name = "reindex", hidden = true)
final class ReindexCommand {}
