package org.ibtwin.app.internal.page;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A value that is worked out when it is first asked for, by one thread while the others wait. */
public final class Lazy<T> implements Supplier<T> {
    private final Supplier<T> work;
    private final Supplier<?> version;
    private @Nullable T value;
    private @Nullable Object versionOfValue;

    public Lazy(Supplier<T> work) {
        this(work, () -> "the only one");
    }

    /** Works it out again whenever the version of what it comes from has changed. */
    public Lazy(Supplier<T> work, Supplier<?> version) {
        this.work = work;
        this.version = version;
    }

    @Override
    public synchronized T get() {
        Object current = version.get();
        if (value == null || !current.equals(versionOfValue)) {
            value = work.get();
            versionOfValue = current;
        }
        return value;
    }
}
