package org.ibtwin.app;

import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import java.io.IOException;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Type;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Holds the public Java API and the commands' options to a stored list, from which no line is ever taken. */
class PublicInterfaceTest {
    private static final Path PROMISED = Path.of("src/test/resources/public-interface.txt");
    private static final Set<String> OF_EVERY_TYPE = Set.of("equals", "hashCode", "toString", "values", "valueOf");

    private static SortedSet<String> promised;
    private static SortedSet<String> offered;

    @BeforeAll
    static void list() throws IOException {
        offered = Stream.concat(options(), publicTypes().flatMap(PublicInterfaceTest::signatures))
                .collect(Collectors.toCollection(TreeSet::new));
        promised = new TreeSet<>(Files.readAllLines(PROMISED));
        if (Boolean.getBoolean("ibtwin.promise")) {
            promised.addAll(offered);
            Files.write(PROMISED, promised);
        }
    }

    @Test
    void allThatWasPromisedIsStillThere() {
        assertThat(lacking(promised, offered))
                .as("programs written against a release may use these")
                .isEmpty();
    }

    @Test
    void nothingBecomesPublicByAccident() {
        assertThat(lacking(offered, promised))
                .as("hide these, or promise them for good by running this test with -Dibtwin.promise=true")
                .isEmpty();
    }

    private static List<String> lacking(Set<String> these, Set<String> among) {
        return these.stream().filter(line -> !among.contains(line)).toList();
    }

    private static Stream<String> options() {
        return Stream.of(Commands.values())
                .flatMap(command -> command.create().parser(command.toString()).getCommandSpec().options().stream()
                        .filter(option -> !option.usageHelp())
                        .flatMap(option -> Stream.of(option.names()))
                        .map(name -> "ibtwin " + command + " " + name));
    }

    private static Stream<? extends Class<?>> publicTypes() {
        return ArchitectureTest.PRODUCT.stream()
                .filter(type -> !type.getPackageName().contains(".internal"))
                .map(JavaClass::reflect)
                .filter(PublicInterfaceTest::isPublic);
    }

    private static boolean isPublic(Class<?> type) {
        return type == null || (Modifier.isPublic(type.getModifiers()) && isPublic(type.getEnclosingClass()));
    }

    private static Stream<String> signatures(Class<?> type) {
        Stream<String> supertypes = Stream.of(type.getGenericInterfaces()).map(parent -> "is " + named(parent));
        Stream<String> members = Stream.<Member[]>of(
                        type.getDeclaredFields(), type.getDeclaredConstructors(), type.getDeclaredMethods())
                .flatMap(Arrays::stream)
                .filter(member -> Modifier.isPublic(member.getModifiers()) && !member.isSynthetic())
                .filter(member -> !OF_EVERY_TYPE.contains(member.getName()))
                .map(member -> (Modifier.isStatic(member.getModifiers()) ? "static " : "") + signature(member));
        String name = type.getCanonicalName().substring("org.ibtwin.".length());
        return Stream.concat(supertypes, members).map(line -> name + " " + line);
    }

    private static String signature(Member member) {
        return switch (member) {
            case Method method ->
                method.getName() + "(" + named(method.getGenericParameterTypes()) + "): "
                        + named(method.getGenericReturnType());
            case Constructor<?> constructor -> "new(" + named(constructor.getGenericParameterTypes()) + ")";
            default -> member.getName() + ": " + named(((Field) member).getGenericType());
        };
    }

    private static String named(Type... types) {
        return Stream.of(types)
                .map(type ->
                        type.getTypeName().replaceAll("\\b([a-z]+\\.)+", "").replace('$', '.'))
                .collect(Collectors.joining(", "));
    }
}
