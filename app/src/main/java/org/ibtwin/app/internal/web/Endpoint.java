package org.ibtwin.app.internal.web;

import java.net.Inet6Address;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.ibtwin.fabric.InputException;
import org.ibtwin.formats.internal.TextInput;

/**
 * Where a server listens, and the token that it asks for. Beyond loopback there always is one.
 *
 * @param port 0 for any that is free
 */
public record Endpoint(InetAddress address, int port, Optional<String> token) {
    private static final Pattern HOST_AND_PORT = Pattern.compile("(?:(\\[.+]|[^:]*):)?(-?\\d{1,9})");
    private static final Pattern TOKEN = Pattern.compile("[A-Za-z0-9._~+/=-]{16,512}");
    private static final int LAST_PORT = 65_535;
    private static final int TOKEN_BYTES = 16;

    public Endpoint {
        if (port < 0 || port > LAST_PORT) {
            throw new InputException("a port is from 1 to " + LAST_PORT + ", or 0 for any, not " + port);
        }
        if (token.isEmpty() && !address.isLoopbackAddress()) {
            token = Optional.of(newToken());
        }
    }

    public static Endpoint loopback(int port) {
        return new Endpoint(InetAddress.getLoopbackAddress(), port, Optional.empty());
    }

    /** Reads {@code HOST:PORT}, {@code HOST} or {@code PORT}. With no host it is loopback. */
    public static Endpoint parse(String text, int usualPort) {
        Matcher parts = HOST_AND_PORT.matcher(text);
        String host = parts.matches() ? parts.group(1) : text;
        int port = parts.matches() ? Integer.parseInt(parts.group(2)) : usualPort;
        try {
            return new Endpoint(InetAddress.getByName(host), port, Optional.empty());
        } catch (UnknownHostException e) {
            throw new InputException("'" + text + "' is no address; give one of this machine's, or 0.0.0.0 for all", e);
        }
    }

    public Endpoint withPort(int changed) {
        return new Endpoint(address, changed, token);
    }

    /** Takes the token from the first line of a file, where {@code ps} does not show it. */
    public Endpoint withTokenFrom(Path file) {
        try (TextInput input = TextInput.open(file)) {
            String line = input.next() ? input.line().strip() : "";
            if (!TOKEN.matcher(line).matches()) {
                throw InputException.at(
                        file.toString(),
                        1,
                        "a token is 16 or more letters and digits; make one with 'openssl rand -hex 16'");
            }
            return new Endpoint(address, port, Optional.of(line));
        }
    }

    /** Returns the host and port as they stand in a URL. */
    public String authority() {
        return host() + ":" + port;
    }

    private String host() {
        if (address.isAnyLocalAddress()) {
            return "localhost";
        }
        return address instanceof Inet6Address ? "[" + address.getHostAddress() + "]" : address.getHostAddress();
    }

    private static String newToken() {
        byte[] bytes = new byte[TOKEN_BYTES];
        new SecureRandom().nextBytes(bytes);
        return HexFormat.of().formatHex(bytes);
    }
}
