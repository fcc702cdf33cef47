FROM python:3.11-slim

# The kernels are compiled at the first start and not here, because they are made for the CPU.
ENV PYTHONUNBUFFERED=1 \
    CALCULATION_PRODUCTION=1 \
    CALCULATION_DATA_DIR=/data \
    NUMBA_CACHE_DIR=/data/numba

RUN groupadd --gid 10001 calculation \
    && useradd --uid 10001 --gid 10001 --home-dir /data --shell /usr/sbin/nologin calculation \
    && install -d -o calculation -g calculation -m 700 /data

COPY requirements/base.txt /tmp/base.txt
RUN pip install --no-cache-dir --require-hashes -r /tmp/base.txt

COPY . /tmp/source
RUN pip install --no-cache-dir --no-deps /tmp/source && rm -r /tmp/source

# By number, or Kubernetes cannot tell that it is not root.
USER 10001:10001
WORKDIR /data
# Or the data of a plain `docker run` would go with its container.
VOLUME /data
EXPOSE 8000
CMD ["calculation", "serve", "--host", "0.0.0.0", "--port", "8000"]
