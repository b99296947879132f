package dev.kith.store;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.MappedByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.channels.ReadableByteChannel;
import java.nio.channels.WritableByteChannel;
import java.nio.file.Path;

/** A channel of {@link FaultyFileSystem}. A write that fails leaves half its bytes, as one to a full disk may. */
final class FaultyChannel extends FileChannel {
    private final FileChannel real;
    private final Path file;
    private final FaultyFileSystem.Hook hook;

    FaultyChannel(FileChannel real, Path file, FaultyFileSystem.Hook hook) {
        this.real = real;
        this.file = file;
        this.hook = hook;
    }

    @Override
    public int write(ByteBuffer bytes, long position) throws IOException {
        try {
            hook.before("write", file);
        } catch (IOException e) {
            // A write within one sector is never torn.
            boolean isAtomic = position + bytes.remaining() <= 512 && position == 0;
            real.write(bytes.slice(bytes.position(), isAtomic ? 0 : bytes.remaining() / 2), position);
            throw e;
        }
        return real.write(bytes, position);
    }

    @Override
    public int write(ByteBuffer bytes) throws IOException {
        int count = write(bytes, real.position());
        real.position(real.position() + count);
        return count;
    }

    @Override
    public long write(ByteBuffer[] buffers, int offset, int length) {
        throw new UnsupportedOperationException();
    }

    @Override
    public void force(boolean metadata) throws IOException {
        hook.before("force", file);
    }

    @Override
    public FileChannel truncate(long size) throws IOException {
        hook.before("truncate", file);
        real.truncate(size);
        return this;
    }

    @Override
    public FileChannel position(long position) throws IOException {
        real.position(position);
        return this;
    }

    @Override
    public long position() throws IOException {
        return real.position();
    }

    @Override
    public long size() throws IOException {
        return real.size();
    }

    @Override
    public int read(ByteBuffer bytes) throws IOException {
        return real.read(bytes);
    }

    @Override
    public int read(ByteBuffer bytes, long position) throws IOException {
        return real.read(bytes, position);
    }

    @Override
    public long read(ByteBuffer[] buffers, int offset, int length) {
        throw new UnsupportedOperationException();
    }

    @Override
    public MemorySegment map(MapMode mode, long offset, long size, Arena arena) throws IOException {
        return real.map(mode, offset, size, arena);
    }

    @Override
    public MappedByteBuffer map(MapMode mode, long offset, long size) {
        throw new UnsupportedOperationException();
    }

    @Override
    public FileLock lock(long position, long size, boolean shared) throws IOException {
        return real.lock(position, size, shared);
    }

    @Override
    public FileLock tryLock(long position, long size, boolean shared) throws IOException {
        return real.tryLock(position, size, shared);
    }

    @Override
    public long transferTo(long position, long count, WritableByteChannel target) {
        throw new UnsupportedOperationException();
    }

    @Override
    public long transferFrom(ReadableByteChannel source, long position, long count) {
        throw new UnsupportedOperationException();
    }

    @Override
    protected void implCloseChannel() throws IOException {
        real.close();
    }
}
