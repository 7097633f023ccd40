package org.ibtwin.workload.internal;

/**
 * How a training job is split. As in Megatron-LM, tensor groups are neighbouring ranks, data groups come next, and
 * pipeline stages are furthest apart.
 *
 * @param expert how many neighbours of a data group share one set of experts; 1 for a dense model
 */
public record Parallelism(int data, int tensor, int pipeline, int expert) {
    public Parallelism {
        if (data % expert != 0) {
            throw new IllegalArgumentException("experts are spread over the ranks of a data group, so expert-parallel "
                    + expert + " must divide data-parallel " + data);
        }
    }

    public int ranks() {
        return data * tensor * pipeline;
    }

    public int ranksPerStage() {
        return data * tensor;
    }
}
