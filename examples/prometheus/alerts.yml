# Alert rules for the metrics of `ibtwin collect`, with `--every` of 5min or less. See docs/monitoring.md.
groups:
  - name: ibtwin
    rules:
      # One alert for each cause, and none for its victims. `ibtwin history --acknowledge` ends one.
      - alert: FabricFault
        expr: ibtwin_finding{severity="error", acknowledged="false"}
        labels:
          severity: critical
        annotations:
          summary: "{{ $labels.code }} at {{ $labels.where }}"
          description: Run `ibtwin diagnose` for the evidence and the next step.

      - alert: FabricWarning
        expr: ibtwin_finding{severity="warning", acknowledged="false"}
        for: 30m
        labels:
          severity: warning
        annotations:
          summary: "{{ $labels.code }} at {{ $labels.where }}"
          description: Run `ibtwin diagnose` for the evidence and the next step.

      # The last snapshot is served until there is a newer one, so `up` alone does not tell.
      - alert: FabricNotCollected
        expr: time() - max(infiniband_exporter_last_execution) > 900 or absent(infiniband_exporter_last_execution)
        for: 5m
        labels:
          severity: warning
        annotations:
          summary: No snapshot of the fabric for 15 minutes
          description: Read the log of `ibtwin collect`. Its port may be down, or its disk full.

      - alert: FabricCounterStuck
        expr: ibtwin_port_saturated{counter=~"SymbolErrorCounter|PortRcvErrors|LinkDownedCounter"}
        for: 1h
        labels:
          severity: info
        annotations:
          summary: "{{ $labels.counter }} of port {{ $labels.port }} of {{ $labels.guid }} is stuck, and hides new errors"
          description: "Reset it with `perfquery -R -G {{ $labels.guid }} {{ $labels.port }}`."
