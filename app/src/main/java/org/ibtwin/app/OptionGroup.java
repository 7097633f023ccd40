package org.ibtwin.app;

import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.IGetter;
import picocli.CommandLine.Model.ISetter;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.PositionalParamSpec;

/**
 * Options that are declared in code. To read annotations, the JDK generates a class for each kind, which takes as long as
 * a short run's work. So the commands that scripts call over and over have none. Others mix a group in as usual.
 */
abstract class OptionGroup {
    @Mixin
    final CommandSpec spec = newSpec();

    /** Picocli would search all names for variables each time that a group is mixed in. The parser turns them on again. */
    static CommandSpec newSpec() {
        return CommandSpec.create().interpolateVariables(false);
    }

    final Declaration option(String name, String label) {
        return new Declaration(OptionSpec.builder(name).paramLabel(label));
    }

    final Declaration flag(String... names) {
        return new Declaration(OptionSpec.builder(names));
    }

    /** Declares the first argument, which must be given. */
    final <T> void argument(String label, String help, Class<T> type, Consumer<T> field) {
        PositionalParamSpec.Builder argument =
                PositionalParamSpec.builder().index("0").required(true);
        Binding<T> binding = new Binding<>(field);
        argument.type(type).getter(binding).setter(binding).hasInitialValue(false);
        spec.addPositional(argument.paramLabel(label).description(help).build());
    }

    final <G extends OptionGroup> G include(G group) {
        spec.addMixin(group.getClass().getName(), group.spec);
        return group;
    }

    /** Returns the names of the options that the command line has. */
    final List<String> given() {
        return spec.options().stream()
                .filter(option -> !option.originalStringValues().isEmpty())
                .map(OptionSpec::longestName)
                .toList();
    }

    /** An option, which joins the group once it is told where its value goes. One that is not given sets nothing. */
    final class Declaration {
        private final OptionSpec.Builder option;

        private Declaration(OptionSpec.Builder option) {
            this.option = option;
        }

        Declaration help(String text) {
            return with(builder -> builder.description(text));
        }

        Declaration order(int place) {
            return with(builder -> builder.order(place));
        }

        /** Sets anything else that picocli knows of an option. */
        Declaration with(Consumer<OptionSpec.Builder> change) {
            change.accept(option);
            return this;
        }

        <T> void into(Class<T> type, Consumer<T> field) {
            bind(option.type(type), new Binding<>(field));
        }

        /** Lets the option be repeated. */
        <T> void allInto(Class<T> type, Consumer<List<T>> field) {
            bind(option.type(List.class).auxiliaryTypes(type), new Binding<>(field));
        }

        private void bind(OptionSpec.Builder typed, Binding<?> binding) {
            spec.addOption(
                    typed.getter(binding).setter(binding).hasInitialValue(false).build());
        }
    }

    /** Picocli's interfaces leave the type to the caller, and it passes the one that was declared. */
    @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"})
    private static final class Binding<T> implements IGetter, ISetter {
        private final Consumer<T> field;
        private @Nullable Object value;

        Binding(Consumer<T> field) {
            this.field = field;
        }

        @Override
        public <V> @Nullable V get() {
            return (V) value;
        }

        @Override
        public <V> @Nullable V set(V next) {
            V former = get();
            value = next;
            field.accept((T) next);
            return former;
        }
    }
}
