package dev.lockstep.verify.report;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.PrintWriter;

/** A summary, or anything that holds summaries, as JSON. */
public final class JsonReport {
    private JsonReport() {}

    public static void print(Object report, PrintWriter out) throws IOException {
        out.println(new ObjectMapper().writerWithDefaultPrettyPrinter().writeValueAsString(report));
    }
}
