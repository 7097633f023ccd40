package org.ibtwin.fabric.internal.observed;

import java.util.Optional;
import java.util.OptionalDouble;
import org.ibtwin.fabric.Medium;

/** The cable or transceiver in a port, as its module describes itself. Unknown text is "". */
public record Cable(
        String vendor,
        String partNumber,
        String serialNumber,
        Optional<Medium> medium,
        OptionalDouble lengthMetres,
        Gauge celsius,
        Gauge rxDbm,
        Gauge txDbm) {}
