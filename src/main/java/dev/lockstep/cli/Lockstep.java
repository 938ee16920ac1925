package dev.lockstep.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lockstep.job.Engine;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ScopeType;

/** The command line. */
@Command(
        name = "lockstep",
        description = "Keeps Parquet and Elasticsearch in step with a stream of database changes.",
        mixinStandardHelpOptions = true,
        scope = ScopeType.INHERIT,
        versionProvider = Lockstep.Version.class,
        subcommands = {
            DemoCommand.class,
            RunCommand.class,
            BootstrapCommand.class,
            StatusCommand.class,
            ExportCommand.class,
            DeadLettersCommand.class,
            VerifyCommand.class,
            DiffCommand.class,
            TraceCommand.class,
            ReindexCommand.class,
            InitCommand.class,
            CheckCommand.class,
            AutoComplete.GenerateCompletion.class
        })
public final class Lockstep {
    private Lockstep() {}

    public static void main(String[] arguments) {
        int exit = execute(
                new PrintWriter(new OutputStreamWriter(System.out, UTF_8), true),
                new PrintWriter(new OutputStreamWriter(System.err, UTF_8), true),
                arguments);
        // In application mode this runs inside the job manager, which has to outlive it.
        if (!Boolean.getBoolean("lockstep.launcher") && !Engine.isEmbedded()) {
            if (exit != Exit.DONE && exit != Exit.DEAD_LETTERS) {
                throw new IllegalStateException("lockstep ended with exit code " + exit);
            }
            return;
        }
        ClassArchive.saveIfWanted();
        System.exit(exit);
    }

    /** Runs one command and gives its exit code. */
    public static int execute(PrintWriter out, PrintWriter err, String... arguments) {
        int exit = commandLine()
                .setOut(out)
                .setErr(err)
                .setExecutionExceptionHandler(new Failures())
                .setExitCodeExceptionMapper(
                        failure -> failure instanceof CommandLine.ParameterException ? Exit.USAGE : Exit.FAILED)
                .execute(arguments);
        out.flush();
        err.flush();
        return exit;
    }

    static CommandLine commandLine() {
        return new CommandLine(new Lockstep())
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setExpandAtFiles(false);
    }

    static final class Version implements CommandLine.IVersionProvider {
        @Override
        public String[] getVersion() {
            return new String[] {"lockstep " + Lockstep.class.getPackage().getImplementationVersion()};
        }
    }
}
