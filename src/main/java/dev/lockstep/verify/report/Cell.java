package dev.lockstep.verify.report;

import com.google.common.base.Strings;
import org.jspecify.annotations.Nullable;

/** A value on the page, in three parts, of which the middle one is marked. */
record Cell(String before, String marked, String after, boolean changed, boolean absent) {
    /** A short value is read as a whole, so marking a part of it would only distract. */
    private static final int LONGEST_WHOLE = 12;

    static Cell plain(@Nullable String value) {
        return new Cell(Printable.value(value), "", "", false, value == null);
    }

    static Cell changed(@Nullable String value, @Nullable String other) {
        String shown = Printable.value(value);
        if (value == null || other == null || shown.length() <= LONGEST_WHOLE) {
            return new Cell("", shown, "", true, value == null);
        }
        String otherShown = Printable.value(other);
        String before = Strings.commonPrefix(shown, otherShown);
        String after = Strings.commonSuffix(shown.substring(before.length()), otherShown.substring(before.length()));
        return new Cell(before, shown.substring(before.length(), shown.length() - after.length()), after, true, false);
    }
}
