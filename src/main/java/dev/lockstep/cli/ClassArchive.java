package dev.lockstep.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.OutputStream;
import java.io.PrintStream;
import java.lang.management.ManagementFactory;
import javax.management.JMException;
import javax.management.JMRuntimeException;
import javax.management.ObjectName;
import org.slf4j.LoggerFactory;

/** Saves the loaded classes where {@code bin/lockstep} asks for them, so that the next start maps them in one go. */
final class ClassArchive {
    /** Fewer were loaded by a command that started no job, such as one with a mistake in it. */
    private static final int CLASSES_OF_A_JOB = 8000;

    private ClassArchive() {}

    static void saveIfWanted() {
        String file = System.getProperty("lockstep.class-archive");
        if (file == null || ManagementFactory.getClassLoadingMXBean().getTotalLoadedClassCount() < CLASSES_OF_A_JOB) {
            return;
        }
        // The JDK announces the archive on standard output, which holds results only.
        System.setOut(new PrintStream(OutputStream.nullOutputStream(), false, UTF_8));
        try {
            ManagementFactory.getPlatformMBeanServer()
                    .invoke(
                            new ObjectName("com.sun.management:type=DiagnosticCommand"),
                            "vmCds",
                            new Object[] {new String[] {"dynamic_dump", '"' + file + '"'}},
                            new String[] {String[].class.getName()});
        } catch (JMException | JMRuntimeException e) {
            LoggerFactory.getLogger(ClassArchive.class).info("No class archive was saved; starts stay slower", e);
        }
    }
}
