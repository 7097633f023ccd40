package org.ibtwin.app.internal.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.javalin.http.Context;
import io.javalin.http.Cookie;
import io.javalin.http.ForbiddenResponse;
import io.javalin.http.Handler;
import io.javalin.http.Header;
import io.javalin.http.SameSite;
import io.javalin.http.UnauthorizedResponse;
import java.security.MessageDigest;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What each request must pass, so that neither another machine nor another site's page can use the server. */
record Guards(Optional<String> token) implements Handler {
    static final String TOKEN_PARAMETER = "token";

    /** Any port will do, since a tunnel may end on another. */
    private static final Pattern LOOPBACK_HOST =
            Pattern.compile("(?i)(localhost|127(\\.\\d{1,3}){3}|\\[(::|(0:){7})1])(:\\d{1,5})?");

    private static final String POLICY = "default-src 'none'; script-src 'self'; style-src 'self';"
            + " img-src 'self' data: blob:; connect-src 'self'; base-uri 'none'; form-action 'self';"
            + " frame-ancestors 'none'";
    private static final String BEARER = "Bearer ";

    @Override
    public void handle(Context request) {
        request.header(Header.CONTENT_SECURITY_POLICY, POLICY)
                .header(Header.X_CONTENT_TYPE_OPTIONS, "nosniff")
                .header(Header.REFERRER_POLICY, "same-origin")
                .header(Header.CROSS_ORIGIN_RESOURCE_POLICY, "same-origin")
                .header(Header.CACHE_CONTROL, "no-store");
        String host = Objects.requireNonNullElse(request.host(), "");
        requireOwnPage(request, host);
        token.ifPresentOrElse(secret -> requireToken(request, secret), () -> requireLoopback(host));
    }

    /** Another site could point a name of its own at loopback, and so pass for the page. It would have no token. */
    private static void requireLoopback(String host) {
        if (!LOOPBACK_HOST.matcher(host).matches()) {
            throw new ForbiddenResponse(
                    "the Host '" + host + "' is not loopback; open localhost, or start the server with --token-file");
        }
    }

    /** Browsers send no Origin for a picture or a script, but they do tell where the request comes from. */
    private static void requireOwnPage(Context request, String host) {
        String origin = request.header(Header.ORIGIN);
        boolean isOtherOrigin = origin != null
                && !origin.equalsIgnoreCase("http://" + host)
                && !origin.equalsIgnoreCase("https://" + host);
        String site = request.header("Sec-Fetch-Site");
        boolean isOtherSite = site != null && !site.equals("same-origin") && !site.equals("none");
        if (isOtherOrigin || (isOtherSite && !request.path().equals("/"))) {
            throw new ForbiddenResponse("another site's page may not ask this; open the URL that ibtwin printed");
        }
    }

    private static void requireToken(Context request, String secret) {
        // Cookies are shared by all ports of a host.
        String cookie = "ibtwin-token-" + request.req().getLocalPort();
        if (isSame(secret, request.queryParam(TOKEN_PARAMETER))) {
            request.cookie(new Cookie(cookie, secret, "/", -1, false, true, null, SameSite.STRICT));
        } else if (!isSame(secret, request.cookie(cookie))
                && !isSame(BEARER + secret, request.header(Header.AUTHORIZATION))) {
            request.header(Header.WWW_AUTHENTICATE, BEARER.strip());
            throw new UnauthorizedResponse("the token is missing or wrong; open the URL that ibtwin printed,"
                    + " or send 'Authorization: Bearer TOKEN'");
        }
    }

    private static boolean isSame(String secret, @Nullable String given) {
        return given != null && MessageDigest.isEqual(secret.getBytes(UTF_8), given.getBytes(UTF_8));
    }
}
