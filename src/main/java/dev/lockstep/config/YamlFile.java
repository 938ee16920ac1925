package dev.lockstep.config;

import dev.lockstep.model.UsageException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.CharacterCodingException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.reader.UnicodeReader;

/** A YAML file and the environment that its values may name. */
record YamlFile(Path path, Map<String, String> environment) {
    private static final int MAX_ALIASES = 10_000;
    private static final Pattern VARIABLE = Pattern.compile("\\$\\$\\{|\\$\\{(?:([A-Za-z_]\\w*)(?::-([^{}]*))?})?");

    /** Where the parser's message goes on to quote the file, which may hold a password there. */
    private static final Pattern QUOTATION = Pattern.compile("(?s)(?<=alias|tag|anchor)\\b.*|,? but (found|got).*");

    Setting root() {
        LoaderOptions options = new LoaderOptions();
        options.setMaxAliasesForCollections(MAX_ALIASES);
        try (InputStream in = Files.newInputStream(path)) {
            Node root = new Yaml(options).compose(new UnicodeReader(in));
            if (root == null) {
                throw new UsageException(path + ": the file is empty");
            }
            return new Setting(this, "", line(root), root);
        } catch (MarkedYAMLException e) {
            throw mistake(
                    e.getProblemMark().getLine() + 1,
                    "not valid YAML at column " + (e.getProblemMark().getColumn() + 1) + ": "
                            + withoutContent(e.getProblem())
                            + ". Indent with spaces, and put quotes around a value that holds ${...} or punctuation");
        } catch (YAMLException e) {
            throw new UsageException(
                    path + ": " + (e.getCause() instanceof IOException cause ? describe(cause) : e.getMessage()));
        } catch (IOException e) {
            throw new UsageException(path + ": " + describe(e));
        }
    }

    /** Fills in {@code ${NAME}} and {@code ${NAME:-default}}. What a variable holds is not looked at again. */
    String substitute(String text, Setting where) {
        return VARIABLE.matcher(text).replaceAll(reference -> {
            if (reference.group().equals("$${")) {
                return "\\${";
            }
            String name = reference.group(1);
            if (name == null) {
                throw where.mistake("write a variable as ${NAME} or ${NAME:-default}, and a plain ${ as $${");
            }
            String value = environment.get(name);
            if (reference.group(2) != null && (value == null || value.isEmpty())) {
                value = reference.group(2);
            }
            if (value == null) {
                throw where.mistake("the environment variable " + name + " is not set");
            }
            return Matcher.quoteReplacement(value);
        });
    }

    private static String withoutContent(String problem) {
        if (problem.contains("(TAB)")) {
            return "found a tab";
        }
        return problem.contains("character")
                ? "found a character that cannot stand there"
                : QUOTATION.matcher(problem).replaceFirst("");
    }

    UsageException mistake(int line, String problem) {
        return new UsageException(path + ":" + line + ": " + problem);
    }

    static int line(Node node) {
        return node.getStartMark().getLine() + 1;
    }

    static String describe(IOException failure) {
        if (failure instanceof NoSuchFileException) {
            return "there is no such file";
        }
        if (failure instanceof AccessDeniedException) {
            return "permission denied";
        }
        return failure instanceof CharacterCodingException
                ? "the file's encoding is not UTF-8; save it as UTF-8"
                : String.valueOf(failure.getMessage());
    }

    @Override
    public String toString() {
        return path.toString();
    }
}
