package org.ibtwin.app;

import java.util.OptionalInt;
import org.ibtwin.app.internal.Console;
import org.ibtwin.fabric.InputException;
import org.ibtwin.fabric.Membership;
import org.ibtwin.twin.internal.emulation.Emulation;
import org.ibtwin.twin.internal.emulation.LiveTwin;
import org.ibtwin.twin.internal.emulation.PartitionEdits;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The {@link Verbs} for partitions. */
final class PartitionCommands {
    private static final String HOSTS = "A Slurm host list. An entry may also name one adapter or one port.";

    private PartitionCommands() {}

    abstract static class Edit extends Subcommand {
        private final Emulation emulation;

        @Parameters(index = "0", paramLabel = "NAME", description = "The partition's name or, once it exists, P_Key.")
        String name = "";

        Edit(Emulation emulation) {
            this.emulation = emulation;
        }

        abstract PartitionEdits change(PartitionEdits partitions, LiveTwin twin);

        @Override
        final ExitStatus run(Console console) {
            emulation.run(twin -> twin.changePartitions(partitions -> change(partitions, twin)));
            return ExitStatus.SUCCESS;
        }
    }

    @Command(
            description = "Creates a partition with no members.",
            footer = "  twinctl partition-create storage --pkey 0x10")
    static final class Create extends Edit {
        @Option(names = "--pkey", paramLabel = "P_KEY", description = "The default is the lowest that is free.")
        @Nullable
        String pkey;

        Create(Emulation emulation) {
            super(emulation);
        }

        @Override
        PartitionEdits change(PartitionEdits partitions, LiveTwin twin) {
            OptionalInt key = pkey == null ? OptionalInt.empty() : PartitionEdits.parsePkey(pkey);
            if (pkey != null && key.isEmpty()) {
                throw new InputException("--pkey: '" + pkey + "' is no P_Key; write one from 0x0001 to 0x7ffe");
            }
            return partitions.create(name, key);
        }
    }

    @Command(
            description = "Makes the ports of hosts members of a partition.",
            footer = {
                "  twinctl partition-add storage 'node[01-08]'",
                "  twinctl partition-add default 'node[01-08]' --limited"
            })
    static final class Add extends Edit {
        @Parameters(index = "1", paramLabel = "HOSTS", description = HOSTS)
        String hosts = "";

        @Option(names = "--limited", description = "Let them talk only to full members.")
        boolean limited;

        Add(Emulation emulation) {
            super(emulation);
        }

        @Override
        PartitionEdits change(PartitionEdits partitions, LiveTwin twin) {
            return partitions.withMembers(name, twin.portGuids(hosts), limited ? Membership.LIMITED : Membership.FULL);
        }
    }

    @Command(
            description = "Takes the ports of hosts out of a partition.",
            footer = "  twinctl partition-remove storage node03")
    static final class Remove extends Edit {
        @Parameters(index = "1", paramLabel = "HOSTS", description = HOSTS)
        String hosts = "";

        Remove(Emulation emulation) {
            super(emulation);
        }

        @Override
        PartitionEdits change(PartitionEdits partitions, LiveTwin twin) {
            return partitions.withMembers(name, twin.portGuids(hosts), Membership.NONE);
        }
    }

    @Command(description = "Deletes a partition.", footer = "  twinctl partition-delete storage")
    static final class Delete extends Edit {
        Delete(Emulation emulation) {
            super(emulation);
        }

        @Override
        PartitionEdits change(PartitionEdits partitions, LiveTwin twin) {
            return partitions.delete(name);
        }
    }
}
