package org.ibtwin.workload.internal.collective;

/**
 * One of a group's rings. It passes through all members of a host before it leaves for the next, and each ring enters
 * and leaves on other rails than the rest, so that all adapters of a host work at once.
 */
final class Ring {
    private final Group group;
    private final int number;
    private final int[] memberAt;
    private final int[] placeOf;

    Ring(Group group, int number) {
        this.group = group;
        this.number = number;
        this.memberAt = new int[group.size()];
        for (int host = 0; host < group.hosts(); host++) {
            passThrough(host);
        }
        this.placeOf = new int[memberAt.length];
        for (int place = 0; place < memberAt.length; place++) {
            placeOf[memberAt[place]] = place;
        }
    }

    /** Leaves each member with the sum of its own block. */
    Step reduceScatter(int member, Span buffer, Chunking chunking) {
        return circulate(member, buffer, chunking, -1, hops(), hops());
    }

    Step allGather(int member, Span buffer, Chunking chunking) {
        return circulate(member, buffer, chunking, 0, 0, hops());
    }

    Step allReduce(int member, Span buffer, Chunking chunking) {
        return circulate(member, buffer, chunking, 0, hops(), 2 * hops());
    }

    /** Passes this ring's share along from member 0. */
    Step broadcast(int member, Span buffer, Chunking chunking) {
        int place = placeOf[member];
        int[] next = memberAt(place + 1) == 0 ? new int[0] : new int[] {rankAt(place + 1)};
        Branch branch = new Branch(member == 0 ? Branch.NO_PARENT : rankAt(place - 1), next);
        Span share = buffer.part(number, group.rails());
        long chunks = chunking.inPipeline(share.bytes(), hops());
        return new Step.Sequence(chunks, chunk -> branch.passDown(group.channel(number), share.part(chunk, chunks)));
    }

    /**
     * In each round a member passes on the block that it got in the round before.
     *
     * @param firstBlock whose block it starts with, in places from its own
     */
    private Step circulate(int member, Span buffer, Chunking chunking, int firstBlock, int addingRounds, int rounds) {
        int place = placeOf[member];
        int previous = rankAt(place - 1);
        int next = rankAt(place + 1);
        int channel = group.channel(number);
        long chunks = chunking.inRing(buffer.bytes() / group.size() / group.rails(), group);
        // Each chunk is received and then sent, but for those of the first round and of the last.
        return new Step.Sequence(2L * (rounds + 1) * chunks, index -> {
            long turn = index >> 1;
            int round = (int) (turn / chunks);
            boolean receives = (index & 1) == 0;
            if (round == (receives ? 0 : rounds)) {
                return Step.NOTHING;
            }
            Span chunk = buffer.part(memberAt(place + firstBlock - round), group.size())
                    .part(number, group.rails())
                    .part(turn - round * chunks, chunks);
            return receives
                    ? new Step.Receive(previous, channel, chunk, round <= addingRounds)
                    : Step.send(next, channel, chunk);
        });
    }

    /** A host's members take the places of their own numbers, in the order in which the ring visits them. */
    private void passThrough(int host) {
        int entry = group.memberAt(host, railInto(host));
        int onRail = group.memberAt(host, railInto((host + 1) % group.hosts()));
        int exit = onRail == entry ? group.memberAt(host, railInto(host) + 1) : onRail;
        int first = group.memberAt(host, 0);
        int last = first + group.sizeOf(host) - 1;
        memberAt[first] = entry;
        memberAt[last] = exit;
        for (int member = first, place = first + 1; member <= last; member++) {
            if (member != entry && member != exit) {
                memberAt[place++] = member;
            }
        }
    }

    /**
     * A ring cannot leave a host by the rank at which it came in, so it alternates between two rails. On an odd number
     * of hosts it needs a third to close.
     */
    private int railInto(int host) {
        boolean closesOddRing = host > 0 && host == group.hosts() - 1 && host % 2 == 0;
        int turn = closesOddRing ? 2 : host % 2;
        return group.rails() == 1 ? turn : (number + turn) % group.rails();
    }

    private int hops() {
        return group.size() - 1;
    }

    private int memberAt(int place) {
        return memberAt[Math.floorMod(place, memberAt.length)];
    }

    private int rankAt(int place) {
        return group.rank(memberAt(place));
    }
}
