package dev.lockstep.cli;

import dev.lockstep.model.BadInputException;
import dev.lockstep.model.StopException;
import dev.lockstep.model.UsageException;
import java.util.Optional;
import org.apache.flink.util.ExceptionUtils;
import org.slf4j.LoggerFactory;
import picocli.CommandLine;

/** Turns a failure into one message and an exit code. The stack trace goes to the log. */
final class Failures implements CommandLine.IExecutionExceptionHandler {
    @Override
    public int handleExecutionException(Exception failure, CommandLine command, CommandLine.ParseResult parsed) {
        Optional<UsageException> mistake = find(failure, UsageException.class);
        if (mistake.isPresent()) {
            command.getErr().println("lockstep: " + mistake.get().getMessage());
            return Exit.USAGE;
        }
        LoggerFactory.getLogger(Failures.class).error("lockstep {} failed", command.getCommandName(), failure);
        String message = find(failure, StopException.class)
                .map(Throwable::getMessage)
                .or(() -> find(failure, BadInputException.class).map(Throwable::getMessage))
                .orElseGet(() -> org.apache.commons.lang3.exception.ExceptionUtils.getRootCauseMessage(failure)
                        + "\nThe log has the details: " + System.getProperty("lockstep.log", "see Flink's log"));
        command.getErr().println("lockstep: " + message);
        return Exit.FAILED;
    }

    private static <T extends Throwable> Optional<T> find(Throwable failure, Class<T> type) {
        return ExceptionUtils.findThrowableSerializedAware(failure, type, Failures.class.getClassLoader());
    }
}
